#pragma once

#include "core/engine/image/image_facts.h"
#include "core/formats/tiff/tiff_file.h"

#include <optional>
#include <string>
#include <vector>

namespace swarmseg {

/// How the directories of a TIFF make up its pages.
struct TiffPages {
    struct Page {
        std::vector<int> channels; ///< A directory for each; one unless ImageJ or OME says otherwise.
        std::optional<int> mask = std::nullopt;
    };

    std::vector<Page> pages;
    std::string pageWord = "page";
    std::vector<std::string> channelNames = {};
    std::optional<PixelDensity> calibration = std::nullopt;
    bool isOfImageJ = false;
    bool isShiftedSigned = false; ///< ImageJ stores signed 16 bits with 32768 added.
    std::vector<std::string> notes = {};
};

/// Previews and masks are no pages. Throws `Refusal`.
TiffPages pagesOf(const OpenFile& file);

/// As the directory gives it, in whatever unit.
std::optional<PixelDensity> resolutionOf(const TiffFile& tiff, const std::string& unit, double factor = 1);

} // namespace swarmseg
