#pragma once

#include "core/engine/image/bands.h"

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace swarmseg {

/// How bands become points and a picture. They are numbered from 0, and what is not given is chosen to suit.
struct BandMapping {
    std::vector<int> clustered = {};
    std::vector<int> shown = {}; ///< One in grey; else as red, green and blue.
    std::map<int, ValueRange> ranges = {};
    bool clustersPicture = false; ///< As a palette needs: the colours shown count, and not the values.
    /// What an image must have for the rest to mean the same. Empty if any will do.
    std::vector<std::string> names = {};
    std::string depth = {};

    bool operator==(const BandMapping&) const = default;
};

/// How a recipe of ordinary photos takes a deeper one: rounded to 8 bits, from 0 to white.
struct AsEightBit {
    std::optional<int> whiteLevel =
        std::nullopt; ///< For 16-bit samples. Only recipes of version 0.1 have one.

    bool operator==(const AsEightBit&) const = default;
};

using BandUse = std::variant<BandMapping, AsEightBit>;

/// Bands with a mapping in which nothing is left open.
struct MappedBands {
    std::shared_ptr<const Bands> bands;
    BandMapping mapping;

    /// Whether the clustered bands are a grey or an sRGB colour, so that a colour space applies to them.
    bool isColor() const;

    /// Whether a colour of the picture tells the values that are clustered.
    bool showsClustered() const { return mapping.shown == mapping.clustered; }
};

/// From "1,3-5" or "DAPI,GFP". Throws `InvalidSetting`.
std::vector<int> parseBandList(const std::string& text, const std::vector<std::string>& names);

/// From "100..4000". Throws `InvalidSetting`.
ValueRange parseRange(std::string_view text);

} // namespace swarmseg
