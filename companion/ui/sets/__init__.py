"""Sets of tiles, avatars and cards: editing, printing and scanning them."""

from companion.ui.feature import Feature

FEATURE = Feature()
