"""The presenter of H.A.C.K.E.R.S."""
