"""Getting a match reviewed without holding anyone up."""
