#include "core/engine/render/renderer.h"

#include "core/engine/base/errors.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tbb/parallel_for.h>

namespace swarmseg {
namespace {

constexpr Argb opaque = 0xFF00'0000;
constexpr Argb redAndBlue = 0x00FF'00FF;

/// `amount` runs from 0 to 256.
Argb mix(Argb from, Argb to, Argb amount)
{
    const auto channels = [&](Argb mask) {
        return ((from & mask) * (256 - amount) + (to & mask) * amount) >> 8U & mask;
    };
    return channels(redAndBlue) | channels(0xFF00);
}

/// A pale grey version, on which colours stand out.
Argb faded(Argb color)
{
    const Argb grey = ((color >> 16U) + 2 * (color >> 8U & 0xFFU) + (color & 0xFFU)) / 4;
    return (110 + grey / 2) * 0x01'0101;
}

/// Colours the same columns of one row after another.
class Shader {
public:
    Shader(const Scene& scene, std::span<const int> xs, std::span<const int> nextXs)
        : scene_(scene),
          map_(scene.classes ? &*scene.classes : nullptr),
          xs_(xs),
          nextXs_(nextXs),
          classes_(xs.size()),
          others_(xs.size())
    {
        if (scene.classes) {
            palette_.resize(scene.classes->classCount() + 1);
            std::ranges::transform(scene.classes->colors(), palette_.begin() + 1, packed);
            selected_.resize(palette_.size());
            for (const ClassId id : scene.selected) {
                selected_[id < selected_.size() ? id : 0] = id < selected_.size();
            }
        }
    }

    /// An outline runs where the class changes on the way to the next column or to `nextY`.
    void shade(int y, int nextY, std::span<Argb> out)
    {
        if (map_ != nullptr) {
            map_->readAt(y, xs_, classes_);
        }
        if (scene_.isFlat()) {
            paintClasses(y, out);
        } else {
            const Color* photo = scene_.photo->colors().row(y);
            std::ranges::transform(xs_, out.begin(), [&](int x) { return packed(photo[x]); });
            if (scene_.photo->isMasked()) {
                update(out, [&](std::size_t i) {
                    return scene_.photo->counts(xs_[i], y) ? out[i] : faded(out[i]);
                });
            }
            if (map_ != nullptr) {
                decorate(y, nextY, out);
            }
        }
        if (map_ != nullptr && !scene_.selected.empty() && scene_.view != View::OneClass) {
            markSelected(y, nextY, out);
        }
        applyAlpha(y, out);
    }

private:
    void paintClasses(int y, std::span<Argb> out) const
    {
        for (std::size_t i = 0; i < out.size(); ++i) {
            out[i] = classes_[i] != 0 ? palette_[classes_[i]] : colorOfLeftOut(xs_[i], y);
        }
    }

    /// The faint rim of a cut-out takes the closest class colour, so the picture has no others. Whatever
    /// else is left out is transparent.
    Argb colorOfLeftOut(int x, int y) const
    {
        const Photo& photo = *scene_.photo;
        const auto& colors = map_->colors();
        const int alpha = photo.hasAlpha() ? photo.alpha().row(y)[x] : 0;
        if (alpha == 0 || alpha >= Photo::minimumCountedAlpha || photo.isMasked() || colors.empty()) {
            return hidden;
        }
        const Color own = photo.colors().row(y)[x];
        return packed(std::ranges::min(colors, {}, [&](Color color) { return squaredDistance(color, own); }));
    }

    void decorate(int y, int nextY, std::span<Argb> out)
    {
        if (scene_.view == View::Outlines) {
            map_->readAt(y, nextXs_, others_);
            outline(out);
            map_->readAt(nextY, xs_, others_);
            outline(out);
        } else if (scene_.view == View::Difference) {
            (scene_.rival ? *scene_.rival : *map_).readAt(y, xs_, others_);
            update(out, [&](std::size_t i) { return classes_[i] == others_[i] ? faded(out[i]) : 0xD8'1B60; });
        } else if (scene_.view == View::OneClass) {
            update(out, [&](std::size_t i) { return selected_[classes_[i]] ? out[i] : hidden; });
        } else {
            const auto amount = static_cast<Argb>(std::lround(256 * scene_.opacity));
            update(out, [&](std::size_t i) {
                return classes_[i] == 0 ? out[i] : mix(out[i], palette_[classes_[i]], amount);
            });
        }
    }

    void outline(std::span<Argb> out) const
    {
        update(out, [&](std::size_t i) { return classes_[i] == others_[i] ? out[i] : 0xFF'E600; });
    }

    void markSelected(int y, int nextY, std::span<Argb> out)
    {
        update(out,
               [&](std::size_t i) { return selected_[classes_[i]] ? mix(out[i], 0x1E'90FF, 110) : out[i]; });
        for (const auto& [row, columns] : {std::pair(y, nextXs_), {nextY, xs_}}) {
            map_->readAt(row, columns, others_);
            update(out, [&](std::size_t i) {
                return selected_[classes_[i]] == selected_[others_[i]] ? out[i] : 0xFF'FFFF;
            });
        }
    }

    void applyAlpha(int y, std::span<Argb> out) const
    {
        if (!scene_.photo->hasAlpha()) {
            update(out, [&](std::size_t i) { return out[i] == hidden ? 0 : out[i] | opaque; });
            return;
        }
        const std::uint8_t* alpha = scene_.photo->alpha().row(y);
        update(out, [&](std::size_t i) {
            return out[i] == hidden || alpha[xs_[i]] == 0 ? 0 : out[i] | Argb{alpha[xs_[i]]} << 24U;
        });
    }

    template <typename ColorAt>
    static void update(std::span<Argb> out, const ColorAt& colorAt)
    {
        for (std::size_t i = 0; i < out.size(); ++i) {
            out[i] = colorAt(i);
        }
    }

    static constexpr Argb hidden = 0xFFFF'FFFF; ///< No colour has alpha before `applyAlpha`.

    const Scene& scene_;
    const ClassMap* map_;
    std::span<const int> xs_;
    std::span<const int> nextXs_;
    std::vector<Argb> palette_;
    std::vector<bool> selected_;
    std::vector<ClassId> classes_;
    std::vector<ClassId> others_;
};

/// Averages rows of samples by their alpha.
class Average {
public:
    explicit Average(std::size_t width) : sums_(4 * width) {}

    void add(std::span<const Argb> samples)
    {
        const std::size_t width = samples.size();
        std::uint32_t* sums = sums_.data();
        for (std::size_t x = 0; x < width; ++x) {
            const Argb alpha = samples[x] >> 24U;
            sums[x] += alpha;
            sums[width + x] += alpha * (samples[x] >> 16U & 0xFFU);
            sums[2 * width + x] += alpha * (samples[x] >> 8U & 0xFFU);
            sums[3 * width + x] += alpha * (samples[x] & 0xFFU);
        }
        ++count_;
    }

    void take(std::span<Argb> out)
    {
        const std::size_t width = out.size();
        for (std::size_t x = 0; x < width; ++x) {
            const float perAlpha = 1 / static_cast<float>(std::max(sums_[x], 1U));
            const auto mean = [&](std::size_t channel) {
                const std::uint32_t roundedUp = sums_[channel * width + x] + sums_[x] / 2;
                return static_cast<Argb>(static_cast<float>(roundedUp) * perAlpha);
            };
            out[x] = sums_[x] / count_ << 24U | mean(1) << 16U | mean(2) << 8U | mean(3);
        }
        std::ranges::fill(sums_, 0);
        count_ = 0;
    }

private:
    std::vector<std::uint32_t> sums_;
    std::uint32_t count_ = 0;
};

} // namespace

void render(const Scene& scene, const Viewport& viewport, Argb* pixels, const std::stop_token& cancel)
{
    const int grid = std::clamp(static_cast<int>(std::ceil(1 / viewport.scale)), 1, 3);
    const auto source = [&](double start, int pixel, int sample, int length) {
        const double place = start + (pixel + (sample + 0.5) / grid) / viewport.scale;
        return std::clamp(static_cast<int>(place), 0, length - 1);
    };
    const std::size_t width = viewport.width;
    // One more than the width: the next column of each is the same list, one further on.
    std::vector<std::vector<int>> columns(grid, std::vector<int>(width + 1));
    for (int sample = 0; sample < grid; ++sample) {
        for (int x = 0; x <= viewport.width; ++x) {
            columns[sample][x] = source(viewport.left, x, sample, scene.photo->width());
        }
    }

    tbb::parallel_for(tbb::blocked_range(0, viewport.height, 16), [&](const tbb::blocked_range<int>& rows) {
        std::vector<Shader> shaders;
        shaders.reserve(columns.size());
        for (const std::span<const int> xs : columns) {
            shaders.emplace_back(scene, xs.first(width), xs.last(width));
        }
        Average average(width);
        for (int y = rows.begin(); y < rows.end(); ++y) {
            throwIfCancelled(cancel);
            const std::span out(pixels + y * width, width);
            for (int sample = 0; sample < grid * grid; ++sample) {
                const int height = scene.photo->height();
                shaders[sample % grid].shade(source(viewport.top, y, sample / grid, height),
                                             source(viewport.top, y + 1, sample / grid, height), out);
                if (grid > 1) {
                    average.add(out);
                }
            }
            if (grid > 1) {
                average.take(out);
            }
        }
    });
}

} // namespace swarmseg
