#pragma once

#include <cstdint>
#include <stop_token>

namespace swarmseg {

/// What is wanted of a file.
struct PageRequest {
    enum class Purpose {
        Photo,
        Mask, ///< As ImageJ does, go by its values and not by the colours that they are shown in.
        Truth ///< Likewise for any TIFF, since two indices may have one colour.
    };

    int page = 0;
    std::stop_token cancel = {};
    Purpose purpose = Purpose::Photo;
};

// Each throws `Refusal`.
void requireWithinLimits(std::int64_t width, std::int64_t height, int bands = 1);
void requirePage(int page, int count);
[[noreturn]] void refuseAsDamaged();

} // namespace swarmseg
