#pragma once

#include "core/engine/image/image_facts.h"
#include "core/formats/files/provenance.h"

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

class QIODevice;

namespace swarmseg {

/// Writes a PNG, making and compressing its rows on all cores. libpng and libspng compress on one, with zlib,
/// which takes several times as long as segmenting the photo.
class PngEncoder {
public:
    enum class Kind : std::uint8_t { Grey = 0, Indexed = 3, Rgba = 6 };

    /// `rows` holds whole rows from `top` on, each after a byte for its filter.
    using FillRows = std::function<void(int top, int count, std::span<std::uint8_t> rows)>;

    /// Whether that many rows from `top` on are all zeros.
    using IsBlank = std::function<bool(int top, int count)>;

    PngEncoder(QIODevice& device, int width, int height, Kind kind, int depth,
               const Provenance& provenance = {});

    /// Says that its colours are sRGB, and how large it prints. It comes before any other chunk.
    void describe(const std::optional<PixelDensity>& dpi);

    /// Throws `Failure`, as does `writeRows`.
    void writeChunk(std::string_view type, std::span<const std::uint8_t> data);
    /// Ends the file. Blank rows are not filled, and are compressed only once.
    void writeRows(const FillRows& fill, const IsBlank& isBlank = {});

private:
    QIODevice& device_;
    int height_;
    std::size_t rowBytes_;
};

} // namespace swarmseg
