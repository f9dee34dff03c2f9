"""Reading users' files, as people save them, into records. Nothing here measures anything."""
