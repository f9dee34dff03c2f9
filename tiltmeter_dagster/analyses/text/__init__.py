"""Finding names, sources, figures and shared wording in a text, by rule. The measures and `explain` share these."""
