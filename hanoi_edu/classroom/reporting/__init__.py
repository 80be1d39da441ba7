"""Write the results: pages for teacher and students, and files for the learning platform."""
