"""What the weather needs beside its shaders: a map of where rain lands, and bolts."""
