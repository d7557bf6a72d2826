"""The exhibitor's title, logo, colours and link."""
