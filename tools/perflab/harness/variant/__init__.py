"""Studies, slots, experiments and variants. Meson runs this part, so it needs no packages."""
