#pragma once

#include "core/engine/optimizers/algorithm.h"

namespace swarmseg {

// Each is defined in the file of its name, and listed in registry.cpp.
Algorithm swapAlgorithm();
Algorithm kMeansAlgorithm();
Algorithm acoAlgorithm();
Algorithm batAlgorithm();
Algorithm cuckooAlgorithm();
Algorithm fireflyAlgorithm();
Algorithm psoAlgorithm();
Algorithm deAlgorithm();
Algorithm gwoAlgorithm();
Algorithm apiAlgorithm();
Algorithm obapiAlgorithm();
Algorithm acdeAlgorithm();
Algorithm dcpsoAlgorithm();
Algorithm gcukAlgorithm();
Algorithm mpacaAlgorithm();

} // namespace swarmseg
