"""The site as an app on a phone: installing it, being offline, and notifications."""
