// SSIM (Wang, Bovik, Sheikh and Simoncelli 2004), with their Gaussian window of 11 x 11 and sigma 1.5.
//
// It blurs the sum s and the difference d of the two pictures, and their squares. That is four planes in
// place of the usual five, since with m for a mean and v for a variance,
//
//     SSIM = (ms^2 - md^2 + 2 C1) (vs - vd + 2 C2) / ((ms^2 + md^2 + 2 C1) (vs + vd + 2 C2)).
//
// A pixel that does not count is NaN, and so is every window that touches it. The blur is written out here
// because it must stay in the first cache: whole planes through OpenCV's filters are several times slower.
#include "core/engine/kernels/similarity_sums.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <limits>
#include <memory>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/engine/kernels/similarity_sums.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace swarmseg::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Samples = hn::CappedTag<float, 16>;
using SampleVector = hn::Vec<Samples>;
using Planes = std::array<SampleVector, 4>; ///< s, d and their squares.

constexpr std::size_t sampleLanes = hn::MaxLanes(Samples());
constexpr std::size_t channels = 3;
constexpr int taps = 11;
constexpr int stripWidth = 96;
constexpr std::size_t stripSamples = channels * stripWidth;
/// With the columns that the windows reach beyond the strip, in whole vectors.
constexpr std::size_t rowSamples = stripSamples + 32;
/// Is taken off the sums, which leaves more of a float's digits to their variance.
constexpr float middleSum = 255;
constexpr float notCounted = std::numeric_limits<float>::quiet_NaN();

/// Moves down one narrow strip of the photo after another.
class StripMeter {
public:
    StripMeter(const Photo& photo, const ClassMap& classes) : photo_(photo), classes_(classes)
    {
        colors_.push_back({notCounted, notCounted, notCounted, notCounted});
        for (const Color color : classes.colors()) {
            std::ranges::copy(color, colors_.emplace_back().begin());
        }
        constexpr double sigma = 1.5;
        std::array<double, taps> bell{};
        for (int tap = 0; tap < taps; ++tap) {
            bell[tap] = std::exp(-std::pow((tap - (taps - 1) / 2.0) / sigma, 2) / 2);
        }
        const double total = std::reduce(bell.begin(), bell.end());
        std::ranges::transform(bell, weights_.begin(),
                               [&](double each) { return static_cast<float>(each / total); });
    }

    SimilaritySums measure(Interval rows)
    {
        const int end = std::min(rows.end + taps - 1, photo_.height());
        for (int left = 0; left < photo_.width(); left += stripWidth) {
            for (int y = rows.begin; y < end; ++y) {
                loadRow(left, y, y < rows.end);
                if (y - rows.begin >= taps - 1) {
                    blurDown(y + 1 - taps);
                    blurAcrossAndScore();
                }
            }
        }
        return sums_;
    }

private:
    struct Row {
        alignas(64) std::array<float, rowSamples> sums;
        alignas(64) std::array<float, rowSamples> differences;
    };

    void loadRow(int left, int y, bool addsError)
    {
        const Samples tag;
        const std::size_t width = std::min(stripWidth + taps - 1, photo_.width() - left);
        classes_.readRow(y, std::span(labels_).first(width), left);
        for (std::size_t x = 0; x < width; ++x) { // The fourth value is overwritten by the next pixel.
            std::memcpy(&painted_[channels * x], colors_[labels_[x]].data(), sizeof(colors_.front()));
        }
        std::fill(&painted_[channels * width], painted_.end(), notCounted);
        std::memcpy(original_.data(), photo_.colors().row(y) + left, channels * width);
        for (int ahead = 0; ahead < stripWidth && y + 2 < photo_.height(); ahead += 20) {
            __builtin_prefetch(photo_.colors().row(y + 2) + std::min(left + ahead, photo_.width() - 1));
        }

        Row& row = ring_[y % taps];
        for (std::size_t i = 0; i < rowSamples; i += sampleLanes) {
            const auto bytes = hn::LoadU(hn::Rebind<std::uint8_t, Samples>(), &original_[i]);
            const SampleVector own = hn::ConvertTo(tag, hn::PromoteTo(hn::RebindToSigned<Samples>(), bytes));
            const SampleVector other = hn::Load(tag, &painted_[i]);
            hn::Store(own + other - hn::Set(tag, middleSum), tag, &row.sums[i]);
            hn::Store(own - other, tag, &row.differences[i]);
        }
        if (addsError) {
            addNumbers(sums_.squaredError, sums_.samples, [&](std::size_t i) HWY_ATTR {
                const SampleVector difference = hn::Load(tag, &row.differences[i]);
                return difference * difference;
            });
        }
    }

    void blurDown(int top)
    {
        const Samples tag;
        std::array<const Row*, taps> rows{};
        for (int tap = 0; tap < taps; ++tap) {
            rows[tap] = &ring_[(top + tap) % taps];
        }
        for (std::size_t i = 0; i < rowSamples; i += sampleLanes) {
            Planes blurred{hn::Zero(tag), hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)};
            for (int tap = 0; tap < taps; ++tap) {
                const SampleVector sum = hn::Load(tag, &rows[tap]->sums[i]);
                const SampleVector difference = hn::Load(tag, &rows[tap]->differences[i]);
                const SampleVector weightedSum = sum * hn::Set(tag, weights_[tap]);
                const SampleVector weightedDifference = difference * hn::Set(tag, weights_[tap]);
                blurred = {blurred[0] + weightedSum, blurred[1] + weightedDifference,
                           hn::MulAdd(weightedSum, sum, blurred[2]),
                           hn::MulAdd(weightedDifference, difference, blurred[3])};
            }
            for (std::size_t plane = 0; plane < blurred.size(); ++plane) {
                hn::Store(blurred[plane], tag, &columns_[plane][i]);
            }
        }
    }

    void blurAcrossAndScore()
    {
        const Samples tag;
        const SampleVector twiceC1 = hn::Set(tag, 2 * 2.55F * 2.55F);
        const SampleVector twiceC2 = hn::Set(tag, 2 * 7.65F * 7.65F);
        addNumbers(sums_.similarity, sums_.windows, [&](std::size_t i) HWY_ATTR {
            Planes means{hn::Zero(tag), hn::Zero(tag), hn::Zero(tag), hn::Zero(tag)};
            for (std::size_t tap = 0; tap < taps; ++tap) {
                for (std::size_t plane = 0; plane < means.size(); ++plane) {
                    means[plane] = hn::MulAdd(hn::LoadU(tag, &columns_[plane][i + channels * tap]),
                                              hn::Set(tag, weights_[tap]), means[plane]);
                }
            }
            const SampleVector meanSum = means[0] + hn::Set(tag, middleSum);
            const SampleVector light = hn::MulAdd(meanSum, meanSum, twiceC1);
            const SampleVector lightApart = means[1] * means[1];
            const SampleVector spread = hn::NegMulAdd(means[0], means[0], means[2]) + twiceC2;
            const SampleVector spreadApart = means[3] - lightApart;
            return (light - lightApart) * (spread - spreadApart) /
                   ((light + lightApart) * (spread + spreadApart));
        });
    }

    /// Adds up a row of the strip, without what is NaN.
    template <typename ValuesAt>
    static HWY_INLINE void addNumbers(double& total, double& count, const ValuesAt& valuesAt)
    {
        const Samples tag;
        SampleVector sum = hn::Zero(tag);
        SampleVector numbers = hn::Zero(tag);
        for (std::size_t i = 0; i < stripSamples; i += sampleLanes) {
            const SampleVector values = valuesAt(i);
            sum += hn::IfThenZeroElse(hn::IsNaN(values), values);
            numbers += hn::IfThenZeroElse(hn::IsNaN(values), hn::Set(tag, 1.0F));
        }
        total += hn::GetLane(hn::SumOfLanes(tag, sum));
        count += hn::GetLane(hn::SumOfLanes(tag, numbers));
    }

    std::array<Row, taps> ring_{};
    alignas(64) std::array<std::array<float, rowSamples>, 4> columns_{};
    alignas(64) std::array<float, rowSamples> painted_{};
    std::array<std::uint8_t, rowSamples> original_{};
    std::array<ClassId, stripWidth + taps> labels_{};
    std::array<float, taps> weights_{};
    std::vector<std::array<float, 4>> colors_;
    const Photo& photo_;
    const ClassMap& classes_;
    SimilaritySums sums_;
};

SimilaritySums measureStrips(const Photo& photo, const ClassMap& classes, Interval rows)
{
    return StripMeter(photo, classes).measure(rows);
}

} // namespace
} // namespace swarmseg::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace swarmseg {

HWY_EXPORT(measureStrips);

SimilaritySums& SimilaritySums::operator+=(const SimilaritySums& other)
{
    squaredError += other.squaredError;
    samples += other.samples;
    similarity += other.similarity;
    windows += other.windows;
    return *this;
}

SimilaritySums similaritySums(const Photo& photo, const ClassMap& classes, Interval rows)
{
    return HWY_DYNAMIC_DISPATCH(measureStrips)(photo, classes, rows);
}

} // namespace swarmseg
#endif
