C = "/v1/clubs/{club}"
E = C + "/evenings/{evening}"
P = C + "/players/{player}"
R = E + "/games/{game}/rounds/{round}"
