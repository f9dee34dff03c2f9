"""The home's YAML files: the panel, the method and the settings."""
