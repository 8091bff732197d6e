"""The use cases, one transaction each, with no Discord types."""
