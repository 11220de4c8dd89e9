"""The site as an app to install: its manifest and service worker, and the devices that get web push."""
