"""`lean`: the wording of any groups of articles in any file, and the scales that it is measured with."""
