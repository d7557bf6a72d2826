"""The pictures on cards. Each is drawn once, as shapes, which both the pages and the PDFs render.

An illustration's name is a motif and a palette, such as "comet-dusk". Games deal only in names.
"""
