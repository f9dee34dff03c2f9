"""The fictional newsroom and legislature. Nothing in here is real, and no method code imports it."""
