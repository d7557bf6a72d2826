"""What a hard bot works out that the others do not. Like them, it reads only its own view and the box."""
