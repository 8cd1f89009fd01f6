"""The characters, and what they carry: roster, haul, lights and food."""
