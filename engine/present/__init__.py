"""A view as rows and sentences. The window, the display, phones and PDFs draw what it gives."""
