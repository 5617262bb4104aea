// libvips inflates a PNG with zlib and undoes its filters on the same core, which takes twenty times as long
// as segmenting it. Here ISA-L inflates on one core while another undoes the filters.
#include "core/image/plain_png.h"

#include "core/base/errors.h"

#include <algorithm>
#include <isa-l/crc.h>
#include <isa-l/igzip_lib.h>
#include <tbb/parallel_pipeline.h>
#include <utility>
#include <vector>

namespace swarmseg {
namespace {

using Octets = std::vector<std::uint8_t>;

/// Leaves the file to the general decoder.
class NotPlain : public std::exception {};

void expect(bool condition)
{
    if (!condition) {
        throw NotPlain();
    }
}

std::uint32_t wordAt(const std::uint8_t* bytes)
{
    return std::uint32_t{bytes[0]} << 24U | bytes[1] << 16U | bytes[2] << 8U | bytes[3];
}

/// The header, and then the inflated content of the IDAT chunks.
class PngStream {
public:
    explicit PngStream(std::istream& file) : file_(file), state_(std::make_unique<inflate_state>())
    {
        read(8); // The signature.
        expect(nextChunk() == "IHDR" && chunk_.size() == 4 + 13);
        header_.assign(chunk_.begin() + 4, chunk_.end());
        isal_inflate_init(state_.get());
        state_->crc_flag = ISAL_ZLIB;
    }

    const Octets& header() const { return header_; }

    void inflate(Octets& rows)
    {
        state_->next_out = rows.data();
        state_->avail_out = rows.size();
        while (state_->avail_out > 0) {
            advance();
        }
    }

    /// Checks the checksum, and that there are no more rows.
    void finish()
    {
        std::uint8_t surplus = 0;
        state_->next_out = &surplus;
        state_->avail_out = 1;
        while (state_->block_state != ISAL_BLOCK_FINISH) {
            advance();
            expect(state_->avail_out == 1);
        }
    }

private:
    void read(std::size_t size)
    {
        chunk_.resize(size);
        expect(file_.read(reinterpret_cast<char*>(chunk_.data()), static_cast<std::streamsize>(size)).good());
    }

    /// Leaves its type and its data in `chunk_`.
    std::string nextChunk()
    {
        constexpr std::size_t largest = std::size_t{64} << 20U;
        read(4);
        const std::size_t length = wordAt(chunk_.data());
        expect(length <= largest);
        read(4 + length + 4);
        expect(crc32_gzip_refl(0, chunk_.data(), 4 + length) == wordAt(&chunk_[4 + length]));
        chunk_.resize(4 + length);
        return {chunk_.begin(), chunk_.begin() + 4};
    }

    void advance()
    {
        expect(state_->block_state != ISAL_BLOCK_FINISH && isal_inflate(state_.get()) == ISAL_DECOMP_OK);
        while (state_->avail_out > 0 && state_->avail_in == 0 && state_->block_state != ISAL_BLOCK_FINISH) {
            const std::string type = nextChunk();
            expect(type != "tRNS");
            state_->next_in = chunk_.data() + 4;
            state_->avail_in = type == "IDAT" ? chunk_.size() - 4 : 0;
        }
    }

    std::istream& file_;
    Octets header_;
    Octets chunk_;
    std::unique_ptr<inflate_state> state_;
};

/// Adds to each sample what `predict` makes of those to its left, above it, and above left.
template <std::size_t Bands, typename Predict>
void addPredictions(std::span<std::uint8_t> row, const std::uint8_t* above, const Predict& predict)
{
    std::array<int, Bands> left{};
    std::array<int, Bands> corner{};
    for (std::size_t i = 0; i < row.size(); i += Bands) {
        for (std::size_t band = 0; band < Bands; ++band) {
            const int up = above[i + band];
            left[band] = (row[i + band] + predict(left[band], up, std::exchange(corner[band], up))) & 0xFF;
            row[i + band] = static_cast<std::uint8_t>(left[band]);
        }
    }
}

/// Of the three, the closest to left + up - corner; with no branch, which grain would defeat.
int paeth(int left, int up, int corner)
{
    const int low = std::min(left, up);
    const int high = std::max(left, up);
    const int mirrored = 3 * corner - left - up;
    const auto choose = [](bool first, int one, int other) {
        return other ^ ((one ^ other) & -static_cast<int>(first));
    };
    return choose(mirrored <= low, high, choose(high <= mirrored, low, corner));
}

template <std::size_t Bands>
void unfilter(int filter, std::span<std::uint8_t> row, const std::uint8_t* above)
{
    expect(filter <= 4);
    if (filter == 1) {
        addPredictions<Bands>(row, above, [](int left, int, int) { return left; });
    } else if (filter == 2) {
        std::ranges::transform(row, std::span(above, row.size()), row.begin(), std::plus());
    } else if (filter == 3) {
        addPredictions<Bands>(row, above, [](int left, int up, int) { return (left + up) / 2; });
    } else if (filter == 4) {
        addPredictions<Bands>(row, above,
                              [](int left, int up, int corner) { return paeth(left, up, corner); });
    }
}

template <std::size_t Bands>
Photo decodeRows(PngStream& stream, int width, int height, const std::stop_token& cancel)
{
    Raster<Color> colors(width, height);
    Raster<std::uint8_t> alpha = Bands == 4 ? Raster<std::uint8_t>(width, height) : Raster<std::uint8_t>();
    Octets above(Bands * width);
    const std::size_t stride = 1 + above.size();
    int inflated = 0;
    const auto inflate = [&](tbb::flow_control& flow) {
        throwIfCancelled(cancel);
        const int count = std::min(static_cast<int>((std::size_t{1} << 17U) / stride) + 1, height - inflated);
        if (count == 0) {
            flow.stop();
        }
        inflated += count;
        Octets rows(count * stride);
        stream.inflate(rows);
        return rows;
    };
    int y = 0;
    const auto place = [&](Octets rows) {
        for (std::size_t start = 0; start < rows.size(); start += stride, ++y) {
            const auto row = std::span(rows).subspan(start + 1, stride - 1);
            unfilter<Bands>(rows[start], row, above.data());
            std::ranges::copy(row, above.begin());
            if constexpr (Bands == 3) {
                std::ranges::copy(row, colors.row(y)->data());
            } else {
                for (std::size_t x = 0; std::cmp_less(x, width); ++x) {
                    colors.row(y)[x] = {row[4 * x], row[4 * x + 1], row[4 * x + 2]};
                    alpha.row(y)[x] = row[4 * x + 3];
                }
            }
        }
    };
    tbb::parallel_pipeline(8, tbb::make_filter<void, Octets>(tbb::filter_mode::serial_in_order, inflate) &
                                  tbb::make_filter<Octets, void>(tbb::filter_mode::serial_in_order, place));
    stream.finish();
    return Photo(std::move(colors), std::move(alpha));
}

} // namespace

std::optional<Photo> readPlainPng(std::istream& file, const std::stop_token& cancel)
{
    try {
        PngStream stream(file);
        const Octets& header = stream.header();
        const bool hasAlpha = header[9] == 6;
        expect(header[8] == 8 && (header[9] == 2 || hasAlpha) && header[12] == 0);
        const auto width = static_cast<int>(wordAt(header.data()));
        const auto height = static_cast<int>(wordAt(&header[4]));
        return hasAlpha ? decodeRows<4>(stream, width, height, cancel)
                        : decodeRows<3>(stream, width, height, cancel);
    } catch (const NotPlain&) {
        return std::nullopt;
    }
}

} // namespace swarmseg
