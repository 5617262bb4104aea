// A weighted mode filter. Boyer and Moore's majority vote finds the one rival that could beat a pixel's own
// label, so there is no histogram, and a whole vector of pixels votes at once.
#include "core/engine/kernels/vote.h"

#include "core/engine/base/errors.h"

#include <algorithm>
#include <cmath>
#include <set>
#include <tbb/blocked_range2d.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_for.h>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engine/kernels/vote.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace swarmseg::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Words = hn::CappedTag<std::int16_t, 32>;
using WordVector = hn::Vec<Words>;
using Area = tbb::blocked_range2d<int>;

constexpr int wordLanes = hn::MaxLanes(Words());
constexpr int tileWidth = 512;
constexpr int tileHeight = 96;
constexpr std::size_t mostVoters = 44;

/// A disc. A wide one is thinned to as many places as one of radius 3 has, and the eight nearest.
std::vector<std::ptrdiff_t> voterOffsets(int radius, std::ptrdiff_t stride)
{
    const int reach = std::min(radius, 3);
    const double spread = static_cast<double>(radius) / reach;
    std::set<std::ptrdiff_t> offsets;
    for (int y = -reach; y <= reach; ++y) {
        for (int x = -reach; x <= reach; ++x) {
            if (x * x + y * y <= reach * reach + 1) {
                offsets.insert(std::lround(y * spread) * stride + std::lround(x * spread));
            }
            if (x * x + y * y <= 2) {
                offsets.insert(y * stride + x);
            }
        }
    }
    offsets.erase(0); // Or a lone pixel of a stark colour would outvote everything.
    return {offsets.begin(), offsets.end()};
}

/// Copies a tile and its margin into planes of 16-bit values. There a fixed label is negative, and what lies
/// beyond the photo is 0, so only positive labels vote.
template <typename Label>
class TileVote {
public:
    TileVote(const Photo& photo, const Raster<Label>& labels, const VoteRule& rule)
        : photo_(photo),
          labels_(labels),
          rule_(rule),
          stride_(tileWidth + wordLanes + 2 * rule.radius),
          plane_(stride_ * (tileHeight + 2 * rule.radius)),
          planes_(4 * plane_),
          voters_(voterOffsets(rule.radius, stride_)),
          halfRow_(4 * stride_),
          doubled_(stride_)
    {
    }

    void decide(const Area& tile, Raster<Label>& result)
    {
        const int left = tile.cols().begin();
        const int width = static_cast<int>(tile.cols().size());
        const int top = tile.rows().begin() - rule_.radius;
        for (int y = top; y < tile.rows().end() + rule_.radius; ++y) {
            loadRow(y, left - rule_.radius, left + width + rule_.radius, &planes_[(y - top) * stride_]);
        }
        for (int y = tile.rows().begin(); y < tile.rows().end(); ++y) {
            const std::int16_t* row = &planes_[(y - top) * stride_ + rule_.radius];
            loadColors(photo_.colors().row(y) + left, width, ownColors_.data(), tileWidth);
            for (int x = 0; x < width; x += wordLanes) {
                const auto winners =
                    isUnanimous(row + x) ? hn::LoadU(Words(), row + x) : winnersAt(row + x, &ownColors_[x]);
                hn::StoreU(hn::Abs(winners), Words(), &winners_[x]);
            }
            std::copy_n(winners_.begin(), width, result.row(y) + left);
        }
    }

private:
    void loadRow(int y, int from, int to, std::int16_t* out)
    {
        std::fill_n(out, stride_, 0);
        if (y < 0 || y >= photo_.height()) {
            return;
        }
        const int first = std::max(from, 0);
        const int count = std::min(to, photo_.width()) - first;
        out += first - from;
        if (rule_.halved != nullptr) {
            loadDoubled(y / 2, first, count, out);
        } else {
            std::copy_n(labels_.row(y) + first, count, out);
            loadColors(photo_.colors().row(y) + first, count, out + plane_, plane_);
        }
        if (!photo_.coverage().empty()) {
            std::transform(out, out + count, photo_.coverage().row(y) + first, out,
                           [](std::int16_t label, std::uint8_t alpha) {
                               return alpha >= Photo::minimumCountedAlpha ? label : 0;
                           });
        }
        if (!rule_.fixed.empty()) {
            std::transform(out, out + count, out,
                           [&](int label) { return rule_.fixed[label] ? -label : label; });
        }
    }

    /// `first` and `count` are in pixels of the full size.
    void loadDoubled(int y, int first, int count, std::int16_t* out)
    {
        const int length = (first + count + 1) / 2 - first / 2;
        std::copy_n(labels_.row(y) + first / 2, length, halfRow_.begin());
        loadColors(rule_.halved->colors().row(y) + first / 2, length, &halfRow_[stride_], stride_);
        for (std::ptrdiff_t plane = 0; plane < 4; ++plane) {
            const std::int16_t* from = &halfRow_[plane * stride_];
            for (std::ptrdiff_t x = 0; x < length; ++x) {
                doubled_[2 * x] = doubled_[2 * x + 1] = from[x];
            }
            std::copy_n(&doubled_[first % 2], count, out + plane * plane_);
        }
    }

    static void loadColors(const Color* pixels, int count, std::int16_t* out, std::ptrdiff_t plane)
    {
        const Words d;
        const hn::Rebind<std::uint8_t, Words> bytes;
        int x = 0;
        for (; x + wordLanes <= count; x += wordLanes) {
            std::array<hn::Vec<decltype(bytes)>, 3> channels;
            hn::LoadInterleaved3(bytes, pixels[x].data(), channels[0], channels[1], channels[2]);
            for (std::ptrdiff_t channel = 0; channel < 3; ++channel) {
                hn::StoreU(hn::PromoteTo(d, channels[channel]), d, out + channel * plane + x);
            }
        }
        for (; x < count; ++x) {
            for (std::ptrdiff_t channel = 0; channel < 3; ++channel) {
                out[channel * plane + x] = pixels[x][channel];
            }
        }
    }

    bool isUnanimous(const std::int16_t* at) const
    {
        const Words d;
        const auto own = hn::LoadU(d, at);
        auto differences = hn::Zero(d);
        for (const std::ptrdiff_t voter : voters_) {
            differences = hn::Or(differences, hn::Xor(own, hn::LoadU(d, at + voter)));
        }
        return hn::AllTrue(d, differences == hn::Zero(d));
    }

    WordVector winnersAt(const std::int16_t* at, const std::int16_t* channels) const
    {
        const Words d;
        const auto zero = hn::Zero(d);
        const auto own = hn::LoadU(d, at);
        const std::array color{hn::LoadU(d, channels), hn::LoadU(d, channels + tileWidth),
                               hn::LoadU(d, channels + tileWidth + tileWidth)};
        const auto tolerance = hn::Set(d, static_cast<std::int16_t>(rule_.tolerance));
        const auto scale = hn::Set(d, static_cast<std::int16_t>(128 * 128 / rule_.tolerance));

        std::array<WordVector, mostVoters> weights;
        auto rival = own;
        auto lead = zero;
        for (std::size_t i = 0; i < voters_.size(); ++i) {
            const std::int16_t* voter = at + voters_[i];
            auto slack = tolerance;
            for (std::ptrdiff_t channel = 0; channel < 3; ++channel) {
                slack -= hn::Abs(color[channel] - hn::LoadU(d, voter + (channel + 1) * plane_));
            }
            const auto likeness = hn::ShiftRight<7>(hn::Max(slack, zero) * scale); // 0 to 128
            const auto label = hn::LoadU(d, voter);
            weights[i] =
                hn::IfThenElseZero(label > zero, hn::ShiftRight<6>(likeness * likeness) + hn::Set(d, 1));
            lead = hn::IfThenElse(label == rival, lead + weights[i], lead - weights[i]);
            rival = hn::IfThenElse(lead < zero, label, rival);
            lead = hn::Abs(lead);
        }

        auto margin = zero;
        for (std::size_t i = 0; i < voters_.size(); ++i) {
            const auto label = hn::LoadU(d, at + voters_[i]);
            margin +=
                hn::IfThenElseZero(label == rival, weights[i]) - hn::IfThenElseZero(label == own, weights[i]);
        }
        return hn::IfThenElse(hn::And(margin > zero, own > zero), rival, own);
    }

    const Photo& photo_;
    const Raster<Label>& labels_;
    const VoteRule& rule_;
    std::ptrdiff_t stride_;
    std::ptrdiff_t plane_;
    std::vector<std::int16_t> planes_; ///< Labels, red, green and blue.
    std::vector<std::ptrdiff_t> voters_;
    std::vector<std::int16_t> halfRow_;
    std::vector<std::int16_t> doubled_;
    std::array<std::int16_t, std::size_t{3} * tileWidth> ownColors_{};
    std::array<std::int16_t, tileWidth> winners_{};
};

template <typename Label>
void voteInTiles(const Photo& photo, const Raster<Label>& labels, const VoteRule& rule, Raster<Label>& result,
                 const std::stop_token& cancel)
{
    tbb::enumerable_thread_specific<TileVote<Label>> votes([&] { return TileVote(photo, labels, rule); });
    tbb::parallel_for(
        Area(0, photo.height(), tileHeight, 0, photo.width(), tileWidth),
        [&](const Area& tile) {
            throwIfCancelled(cancel);
            votes.local().decide(tile, result);
        },
        tbb::simple_partitioner());
}

// Highway cannot export a template.
void voteBytes(const Photo& photo, const LabelMap& labels, const VoteRule& rule, LabelMap& result,
               const std::stop_token& cancel)
{
    voteInTiles(photo, labels, rule, result, cancel);
}

void voteWords(const Photo& photo, const PieceMap& labels, const VoteRule& rule, PieceMap& result,
               const std::stop_token& cancel)
{
    voteInTiles(photo, labels, rule, result, cancel);
}

} // namespace
} // namespace swarmseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace swarmseg {

HWY_EXPORT(voteBytes);
HWY_EXPORT(voteWords);

template <typename Label>
Raster<Label> vote(const Photo& photo, const Raster<Label>& labels, const VoteRule& rule,
                   const std::stop_token& cancel)
{
    Raster<Label> result(photo.width(), photo.height());
    if constexpr (sizeof(Label) == 1) {
        HWY_DYNAMIC_DISPATCH(voteBytes)(photo, labels, rule, result, cancel);
    } else {
        HWY_DYNAMIC_DISPATCH(voteWords)(photo, labels, rule, result, cancel);
    }
    return result;
}

template LabelMap vote(const Photo&, const LabelMap&, const VoteRule&, const std::stop_token&);
template PieceMap vote(const Photo&, const PieceMap&, const VoteRule&, const std::stop_token&);

} // namespace swarmseg
#endif
