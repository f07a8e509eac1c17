"""The widgets that every menu is made of."""
