"""From results/ to write-ups, charts and a site."""
