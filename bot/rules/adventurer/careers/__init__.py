"""Making a character by living their life. The procedure is the Cepheus Engine SRD's."""
