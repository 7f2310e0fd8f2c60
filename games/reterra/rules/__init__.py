"""The rules of Le Monde de Reterra, as pure functions over frozen states."""
