#include "tests/benchmarks/measuring.h"

#include <cstdio>
#include <exception>

int main(int argc, char** argv)
try {
    return swarmseg::bench::runBenchmark(argc, argv);
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
