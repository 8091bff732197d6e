"""Records in; words, embeds, components and pictures out."""
