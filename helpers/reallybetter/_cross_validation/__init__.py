"""Cross-validate several models on the same splits."""

from .fitting import cross_validate_models

__all__ = ["cross_validate_models"]
