"""What labs and views both show, as plain data without HTML: charts, numbers and controls."""
