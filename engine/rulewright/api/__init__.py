"""What apps and front ends use. The package's top level names the part that is public."""
