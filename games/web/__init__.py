"""The pages. Each package holds the views and routes of one part of the site."""
