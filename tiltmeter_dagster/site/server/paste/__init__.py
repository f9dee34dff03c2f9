"""The paste box: `explain` as a form, for the operator or for every reader."""
