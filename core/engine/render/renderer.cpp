#include "core/engine/render/renderer.h"

#include "core/engine/base/errors.h"
#include "core/engine/matting/matte.h"
#include "core/engine/render/object_outlines.h"
#include "core/engine/teaching/confidence.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

constexpr Argb opaque = 0xFF00'0000;
constexpr Argb hidden = 0;
constexpr Argb redAndBlue = 0x00FF'00FF;
constexpr Argb yellow = 0xFFFF'E600;
constexpr Argb crimson = 0xFFD8'1B60;
constexpr Argb blue = 0xFF1E'90FF;
constexpr Argb white = 0xFFFF'FFFF;
constexpr Argb green = 0xFF00'E676;
constexpr Argb faint = 0x50; ///< An alpha.

/// `amount` runs from 0 to 256.
Argb mix(Argb from, Argb to, Argb amount)
{
    const auto channels = [&](Argb mask) {
        return ((from & mask) * (256 - amount) + (to & mask) * amount) >> 8U & mask;
    };
    return opaque | channels(redAndBlue) | channels(0xFF00);
}

/// A pale grey version, on which colours stand out.
Argb faded(Argb color)
{
    const Argb grey = ((color >> 16U & 0xFFU) + 2 * (color >> 8U & 0xFFU) + (color & 0xFFU)) / 4;
    return opaque | (110 + grey / 2) * 0x01'0101;
}

/// For each step of a lead, the `amount` of `mix`.
const std::array<Argb, 256>& doubtAmounts()
{
    static const std::array<Argb, 256> amounts = [] {
        std::array<Argb, 256> table{};
        for (int step = 0; Argb & amount : table) {
            amount = static_cast<Argb>(256 * Confidence::doubtAtStep(step++));
        }
        return table;
    }();
    return amounts;
}

/// Colours the same columns of one row after another.
class Shader {
public:
    /// `xs` has one more column than is drawn: an outline runs where the class changes on the way to the
    /// next.
    Shader(const Scene& scene, std::span<const int> xs)
        : scene_(scene),
          map_(scene.classes ? &*scene.classes : nullptr),
          xs_(xs),
          classes_(xs.size()),
          others_(xs.size())
    {
        if (scene.classes) {
            palette_.resize(scene.classes->classCount() + 1);
            std::ranges::transform(scene.classes->colors(), palette_.begin() + 1,
                                   [](Color color) { return packed(color) | opaque; });
            selected_.resize(palette_.size());
            for (const ClassId id : scene.selected) {
                selected_[id < selected_.size() ? id : 0] = id < selected_.size() ? 1 : 0;
            }
        }
    }

    /// Likewise, an outline runs where it changes on the way to `nextY`.
    void shade(int y, int nextY, std::span<Argb> out)
    {
        const bool marksSelected =
            map_ != nullptr && !scene_.selected.empty() && scene_.view != View::OneClass;
        if (map_ != nullptr) {
            readClasses(y,
                        marksSelected || scene_.view == View::Outlines ? std::optional(nextY) : std::nullopt);
        }
        if (scene_.isFlat()) {
            paintClasses(y, out);
        } else {
            paintPhoto(y, out);
            if (map_ != nullptr) {
                decorate(y, out);
            }
        }
        if (scene_.showsStrokes && map_ != nullptr) {
            showStrokes(y, out);
        }
        if (marksSelected) {
            markSelected(out);
        }
        if (scene_.photo->hasAlpha()) {
            applyAlpha(y, out);
        }
        if (scene_.backdrop) {
            update(out, [&, backdrop = packed(*scene_.backdrop)](std::size_t i) {
                return mix(backdrop, out[i], (out[i] >> 24U) + (out[i] >> 31U));
            });
        }
        showHint(y, nextY, out);
    }

private:
    /// The next row is kept, since it is the one to be drawn next.
    void readClasses(int y, std::optional<int> nextY)
    {
        if (y == rowBelow_) {
            std::swap(classes_, below_);
        } else {
            map_->readAt(y, xs_, classes_);
        }
        if (nextY) {
            below_.resize(xs_.size());
            map_->readAt(*nextY, xs_, below_);
            rowBelow_ = *nextY;
        }
    }

    void paintPhoto(int y, std::span<Argb> out) const
    {
        const Color* photo = scene_.photo->colors().row(y);
        update(out, [photo, xs = xs_.data()](std::size_t i) { return packed(photo[xs[i]]) | opaque; });
        if (scene_.photo->isMasked()) {
            update(out,
                   [&](std::size_t i) { return scene_.photo->counts(xs_[i], y) ? out[i] : faded(out[i]); });
        }
    }

    void paintClasses(int y, std::span<Argb> out) const
    {
        update(out, [palette = palette_.data(), classes = classes_.data()](std::size_t i) {
            return palette[classes[i]];
        });
        if (scene_.photo->hasAlpha()) {
            update(out, [&](std::size_t i) { return classes_[i] != 0 ? out[i] : colorOfLeftOut(xs_[i], y); });
        }
    }

    /// The faint rim of a cut-out takes the closest class colour, so the picture has no others. Whatever
    /// else is left out is transparent.
    Argb colorOfLeftOut(int x, int y) const
    {
        const Photo& photo = *scene_.photo;
        const auto& colors = map_->colors();
        const std::uint8_t alpha = photo.alpha().row(y)[x];
        if (alpha == 0 || alpha >= Photo::minimumCountedAlpha || photo.isMasked() || colors.empty()) {
            return hidden;
        }
        const Color own = photo.colors().row(y)[x];
        return opaque |
               packed(std::ranges::min(colors, {}, [&](Color color) { return squaredDistance(color, own); }));
    }

    void decorate(int y, std::span<Argb> out)
    {
        const ClassId* classes = classes_.data();
        if (scene_.view == View::Outlines) {
            update(out, [&, below = below_.data()](std::size_t i) {
                return ((classes[i] ^ classes[i + 1]) | (classes[i] ^ below[i])) == 0 ? out[i] : yellow;
            });
        } else if (scene_.view == View::Difference) {
            (scene_.rival ? *scene_.rival : *map_).readAt(y, xs_, others_);
            update(out, [&](std::size_t i) { return classes[i] == others_[i] ? faded(out[i]) : crimson; });
        } else if (scene_.view == View::Doubt) {
            showDoubt(y, out);
        } else if (scene_.view == View::OneClass && scene_.matte) {
            cutOut(y, out);
        } else if (scene_.view == View::OneClass) {
            const Argb ofRest = scene_.restFaint ? faint << 24U | ~opaque : hidden;
            update(out, [&](std::size_t i) { return selected_[classes[i]] != 0 ? out[i] : out[i] & ofRest; });
        } else {
            const auto amount = static_cast<Argb>(std::lround(256 * scene_.opacity));
            update(out, [&, palette = palette_.data()](std::size_t i) {
                return mix(out[i], palette[classes[i]], classes[i] == 0 ? 0 : amount);
            });
        }
    }

    void showDoubt(int y, std::span<Argb> out) const
    {
        update(out, [&, leads = scene_.confidence->leads.row(y),
                     amounts = doubtAmounts().data()](std::size_t i) {
            return mix(faded(out[i]), crimson, scene_.photo->counts(xs_[i], y) ? amounts[leads[xs_[i]]] : 0);
        });
    }

    void showStrokes(int y, std::span<Argb> out) const
    {
        for (const PaintLayer::Span& span : map_->paint().row(y)) {
            const std::size_t first = std::ranges::lower_bound(xs_, span.begin) - xs_.begin();
            for (std::size_t i = first; i < out.size() && xs_[i] < span.end; ++i) {
                out[i] = classes_[i] != 0 ? palette_[classes_[i]] : faded(out[i]);
            }
        }
    }

    void cutOut(int y, std::span<Argb> out) const
    {
        const Matte& matte = *scene_.matte;
        const Argb faintest = scene_.restFaint ? faint : 0;
        update(out, [&, photo = scene_.photo->colors().row(y)](std::size_t i) {
            const Argb alpha = matte.alphaAt(xs_[i], y);
            if (alpha > faintest) {
                return alpha << 24U | packed(matte.colorAt(xs_[i], y, photo[xs_[i]]));
            }
            return faintest > 0 ? faintest << 24U | (out[i] & ~opaque) : hidden;
        });
    }

    /// A tint, with an outline in the full colour. What is hidden shows there.
    void showHint(int y, int nextY, std::span<Argb> out) const
    {
        constexpr Argb tint = 80;
        const Mask& pixels = scene_.hint.pixels;
        const Argb color = scene_.hint.keeps ? green : crimson;
        const Color* photo = scene_.photo->colors().row(y);
        const int previousY = 2 * y - nextY;
        for (const Interval run : pixels.row(y)) {
            const std::size_t first = std::ranges::lower_bound(xs_, run.begin) - xs_.begin();
            for (std::size_t i = first; i < out.size() && xs_[i] < run.end; ++i) {
                const bool isOutline = i == first || xs_[i + 1] >= run.end ||
                                       !pixels.contains(xs_[i], nextY) || !pixels.contains(xs_[i], previousY);
                out[i] = isOutline ? color : mix(packed(photo[xs_[i]]), color, tint);
            }
        }
    }

    void markSelected(std::span<Argb> out) const
    {
        const Argb tint = scene_.tintsSelected ? 110 : 0;
        const ClassId* classes = classes_.data();
        const ClassId* below = below_.data();
        const std::uint8_t* selected = selected_.data();
        for (std::size_t i = 0; i < out.size(); ++i) {
            const std::uint8_t own = selected[classes[i]];
            if (own != selected[classes[i + 1]] || own != selected[below[i]]) {
                out[i] = white;
            } else if (own != 0) {
                out[i] = mix(out[i], blue, tint);
            }
        }
    }

    void applyAlpha(int y, std::span<Argb> out) const
    {
        const std::uint8_t* alpha = scene_.photo->alpha().row(y);
        update(out, [&](std::size_t i) {
            return out[i] == hidden || alpha[xs_[i]] == 0
                       ? hidden
                       : (out[i] & ~opaque) | std::min<Argb>(alpha[xs_[i]], out[i] >> 24U) << 24U;
        });
    }

    template <typename ColorAt>
    static void update(std::span<Argb> out, const ColorAt& colorAt)
    {
        for (std::size_t i = 0; i < out.size(); ++i) {
            out[i] = colorAt(i);
        }
    }

    const Scene& scene_;
    const ClassMap* map_;
    std::span<const int> xs_;

    std::vector<Argb> palette_;
    std::vector<std::uint8_t> selected_;
    std::vector<ClassId> classes_;
    std::vector<ClassId> others_;
    std::vector<ClassId> below_;
    int rowBelow_ = -1; ///< The one that `below_` is of.
};

/// Averages rows of samples by their alpha. Each word holds the sums of two channels, which is twice as
/// quick.
class Average {
public:
    /// Without `softAlpha`, each sample is opaque or hidden.
    Average(std::size_t width, bool softAlpha)
        : redAndBlue_(width), alphaAndGreen_(width), softAlpha_(softAlpha)
    {
    }

    void add(std::span<Argb> samples)
    {
        if (softAlpha_) {
            std::ranges::transform(samples, samples.begin(), premultiplied);
        }
        for (std::size_t x = 0; x < samples.size(); ++x) {
            redAndBlue_[x] += samples[x] & redAndBlue;
            alphaAndGreen_[x] += samples[x] >> 8U & redAndBlue;
        }
        ++count_;
    }

    void take(std::span<Argb> out)
    {
        const float perSample = 1 / static_cast<float>(count_);
        for (std::size_t x = 0; x < out.size(); ++x) {
            const auto alpha = static_cast<int>(alphaAndGreen_[x] >> 16U);
            const float perAlpha = 255 / static_cast<float>(std::max(alpha, 1));
            const auto scaled = [](Argb sum, float factor) { // In halves, which rounds without a call that
                                                             // would keep the loop from being vectorised.
                return static_cast<Argb>(
                           static_cast<int>(static_cast<float>(static_cast<int>(sum & 0xFFFFU)) * 2 *
                                            factor) +
                           1) /
                       2;
            };
            out[x] = scaled(alpha, perSample) << 24U | scaled(redAndBlue_[x] >> 16U, perAlpha) << 16U |
                     scaled(alphaAndGreen_[x], perAlpha) << 8U | scaled(redAndBlue_[x], perAlpha);
        }
        std::ranges::fill(redAndBlue_, 0);
        std::ranges::fill(alphaAndGreen_, 0);
        count_ = 0;
    }

private:
    static Argb premultiplied(Argb color)
    {
        const Argb alpha = color >> 24U;
        const auto channel = [&](Argb shift) {
            return ((color >> shift & 0xFFU) * alpha + 127) / 255 << shift;
        };
        return alpha << 24U | channel(16) | channel(8) | channel(0);
    }

    std::vector<Argb> redAndBlue_;
    std::vector<Argb> alphaAndGreen_;
    bool softAlpha_;
    int count_ = 0;
};

} // namespace

void render(const Scene& scene, const Viewport& viewport, Argb* pixels, const std::stop_token& cancel)
{
    // When shrinking, each pixel is the mean of a few samples. No two share a row or a column, so four smooth
    // an edge about as well as a grid of nine does.
    using Offsets = std::vector<std::array<double, 2>>;
    const Offsets offsets = viewport.scale >= 1
                                ? Offsets{{0.5, 0.5}}
                                : Offsets{{0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}};
    const auto source = [&](double start, double pixel, int length) {
        return std::clamp(static_cast<int>(start + pixel / viewport.scale), 0, length - 1);
    };
    const std::size_t width = viewport.width;
    std::vector columns(offsets.size(), std::vector<int>(width + 1));
    for (std::size_t sample = 0; sample < offsets.size(); ++sample) {
        for (int x = 0; x <= viewport.width; ++x) {
            columns[sample][x] = source(viewport.left, x + offsets[sample][0], scene.photo->width());
        }
    }

    tbb::parallel_for(tbb::blocked_range(0, viewport.height, 16), [&](const tbb::blocked_range<int>& rows) {
        std::vector<Shader> shaders;
        shaders.reserve(columns.size());
        for (const std::vector<int>& xs : columns) {
            shaders.emplace_back(scene, xs);
        }
        Average average(width, scene.photo->hasAlpha() || scene.restFaint || scene.matte);
        for (int y = rows.begin(); y < rows.end(); ++y) {
            throwIfCancelled(cancel);
            const std::span out(pixels + y * width, width);
            for (std::size_t sample = 0; sample < offsets.size(); ++sample) {
                const double row = y + offsets[sample][1];
                const int height = scene.photo->height();
                shaders[sample].shade(source(viewport.top, row, height),
                                      source(viewport.top, row + 1, height), out);
                if (offsets.size() > 1) {
                    average.add(out);
                }
            }
            if (offsets.size() > 1) {
                average.take(out);
            }
        }
    });
    if (scene.objects.counted) {
        drawObjectOutlines(scene.objects, viewport, pixels, cancel);
    }
}

} // namespace swarmseg
