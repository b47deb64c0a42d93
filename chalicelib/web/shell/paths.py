C = "/clubs/{club}"
E = C + "/evenings/{evening}"
