"""Study bundles: folders to cite, which `verify` recomputes. They pass no gate, and are no releases."""
