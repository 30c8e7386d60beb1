"""What an instructor hands out: `notebooks`, `slides`, the `site`, and `links` to hosts."""
