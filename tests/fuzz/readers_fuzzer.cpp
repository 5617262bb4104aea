#include "tests/support/readers.h"

#include <cstdint>

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    swarmseg::test::feedToReaders({reinterpret_cast<const char*>(data), static_cast<qsizetype>(size)});
    return 0;
}
