"""One module for each kind of exercise. Import the classes from `hanoi_edu.exercises`."""
