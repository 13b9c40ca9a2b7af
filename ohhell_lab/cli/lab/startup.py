# Kernels that `ohhell` starts run this first, so a lesson's cells work in any order.
import ohhell_lab as oh  # noqa: F401
