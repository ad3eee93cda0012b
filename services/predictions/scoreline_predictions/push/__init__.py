"""Web push: the browsers that an account has subscribed, and sending to them."""
