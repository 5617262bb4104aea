#include "core/engine/methods/pins.h"

#include "core/engine/base/errors.h"
#include "core/engine/base/text.h"
#include "core/engine/features/summary.h"
#include "core/engine/optimizers/agent.h"

#include <algorithm>
#include <cstdint>
#include <limits>
#include <tbb/blocked_range.h>
#include <tbb/parallel_reduce.h>
#include <tuple>

namespace swarmseg {
namespace {

/// The pixels of nearly a pin's colour. A sample could miss them all.
struct PinPixels {
    std::int64_t count = 0;
    std::int64_t xSum = 0;
    std::int64_t ySum = 0;
    /// The squared distance in colour of the closest pixel, however far that is, then its row and column.
    std::tuple<int, int, int> closest{std::numeric_limits<int>::max(), 0, 0};
};

PinPixels findPixels(Color pin, const Photo& photo)
{
    constexpr int nearly = 24 * 24;
    const auto addRows = [&](const tbb::blocked_range<int>& rows, PinPixels found) {
        for (int y = rows.begin(); y < rows.end(); ++y) {
            const Color* row = photo.colors().row(y);
            for (int x = 0; x < photo.width(); ++x) {
                const int distance = squaredDistance(row[x], pin);
                if (distance <= std::max(nearly, std::get<0>(found.closest)) && photo.counts(x, y)) {
                    const int isNear = distance <= nearly ? 1 : 0;
                    found = {found.count + isNear, found.xSum + std::int64_t{isNear} * x,
                             found.ySum + std::int64_t{isNear} * y,
                             std::min(found.closest, {distance, y, x})};
                }
            }
        }
        return found;
    };
    return tbb::parallel_reduce(tbb::blocked_range(0, photo.height()), PinPixels(), addRows,
                                [](const PinPixels& a, const PinPixels& b) {
                                    return PinPixels{a.count + b.count, a.xSum + b.xSum, a.ySum + b.ySum,
                                                     std::min(a.closest, b.closest)};
                                });
}

/// Centres of which the first are pinned. A tie goes to the lower index, so a pin wins it.
class PinnedCentres {
public:
    PinnedCentres(const PointSet& points, Centres centres, Eigen::Index pinCount)
        : points_(points),
          centres_(std::move(centres)),
          pins_(centres_.topRows(pinCount)),
          held_(pinCount, true)
    {
    }

    const Centres& centres() const { return centres_; }

    /// A free centre that stands for the same pixels as a pin would halve the pin's cluster, or empty it.
    void moveTwinsOfPins()
    {
        constexpr double spreadsWithinCluster = 2;
        const Eigen::Index pinCount = pins_.rows();
        const Centres unpinned = centres_.bottomRows(centres_.rows() - pinCount);
        const Errors errors = errorsOf(unpinned);
        for (const auto pin : pins_.rowwise()) {
            Eigen::Index nearest = 0;
            const double distance = (unpinned.rowwise() - pin).square().rowwise().sum().minCoeff(&nearest);
            const double variance = errors.sse[nearest] / std::max(errors.weights[nearest], 1.0);
            if (distance <= spreadsWithinCluster * spreadsWithinCluster * variance + 1e-3) {
                centres_.row(pinCount + nearest) = pin;
                splitWorstCluster(pinCount + nearest);
            }
        }
    }

    void settle()
    {
        constexpr int steps = 10;
        for (int step = 0; step < steps; ++step) {
            Agent agent{centres_};
            kMeansStep(points_, agent);
            for (Eigen::Index j = 0; j < centres_.rows(); ++j) {
                centres_.row(j) = isHeld(j) ? centres_.row(j) : agent.centres.row(j);
            }
        }
        const Errors errors = errorsOf(centres_);
        for (Eigen::Index j = 0; j < centres_.rows(); ++j) {
            if (!isHeld(j) && errors.weights[j] == 0) {
                splitWorstCluster(j);
            }
        }
    }

    /// Frees the pins that win neither a point nor their own closest pixel. True if there were any.
    bool releaseIdlePins(const Centres& closestPixels)
    {
        const Errors errors = errorsOf(centres_);
        bool any = false;
        for (Eigen::Index pin = 0; pin < pins_.rows(); ++pin) {
            Eigen::Index winner = 0;
            (centres_.rowwise() - closestPixels.row(pin)).square().rowwise().sum().minCoeff(&winner);
            if (held_[pin] && errors.weights[pin] == 0 && winner != pin) {
                held_[pin] = false;
                splitWorstCluster(pin);
                any = true;
            }
        }
        return any;
    }

private:
    struct Errors {
        Assignment assignment;
        Eigen::ArrayXd weights;
        Eigen::ArrayXd sse;
    };

    bool isHeld(Eigen::Index centre) const { return centre < pins_.rows() && held_[centre]; }

    Errors errorsOf(const Centres& centres) const
    {
        Errors errors{assignPoints(points_, flat(centres)), Eigen::ArrayXd::Zero(centres.rows()),
                      Eigen::ArrayXd::Zero(centres.rows())};
        for (int i = 0; i < points_.size(); ++i) {
            errors.weights[errors.assignment.labels[i]] += points_.weights()[i];
            errors.sse[errors.assignment.labels[i]] +=
                points_.weights()[i] * errors.assignment.squaredDistances[i];
        }
        return errors;
    }

    /// Puts a centre on the farthest point of the cluster with the largest error, if there is any error.
    void splitWorstCluster(Eigen::Index centre)
    {
        const Errors errors = errorsOf(centres_);
        Eigen::Index worst = 0;
        errors.sse.maxCoeff(&worst);
        float farthest = 0;
        for (int i = 0; i < points_.size(); ++i) {
            if (errors.assignment.labels[i] == worst && errors.assignment.squaredDistances[i] > farthest) {
                farthest = errors.assignment.squaredDistances[i];
                centres_.row(centre) = asCentre(points_.point(i));
            }
        }
    }

    const PointSet& points_;
    Centres centres_;
    Centres pins_;
    std::vector<bool> held_;
};

} // namespace

Color parsePin(const std::string& hex)
{
    const auto color = fromHex(hex.starts_with('#') ? hex : "#" + hex);
    if (!color) {
        throw InvalidSetting("A pin is a colour such as #a0c040, not " + inQuotes(hex) + ".");
    }
    return *color;
}

void requirePinnable(const FeatureSpace& features)
{
    if (!features.isColor()) {
        throw InvalidSetting(
            "Colours can be pinned only in clusters of colour, not of chroma, grey or texture.");
    }
}

void requirePinnable(std::span<const Color> pins, const Photo& photo)
{
    if (!pins.empty() && photo.bands() != nullptr && !photo.bands()->showsClustered()) {
        throw InvalidSetting(
            "A colour can be pinned only while the bands that are shown are those that are clustered.");
    }
}

Key keyOfPin(Color pin)
{
    return KeyBuilder('p').add(packed(pin)).key();
}

std::vector<float> withPins(std::span<const float> centres, std::span<const Color> pins, const Photo& photo,
                            const PixelFeatures& features, const Summary& summary)
{
    std::vector<float> values;
    std::vector<PixelPlace> closest;
    for (const Color pin : pins) {
        const PinPixels found = findPixels(pin, photo);
        closest.push_back({std::get<2>(found.closest), std::get<1>(found.closest)});
        const auto mean = [&](std::int64_t sum, int otherwise) {
            return found.count > 0 ? static_cast<int>(sum / found.count) : otherwise;
        };
        values.append_range(
            features.pointOf(pin, mean(found.xSum, closest.back().x), mean(found.ySum, closest.back().y)));
    }
    values.append_range(centres);

    const auto asRows = [dimensions = summary.points.dimensions()](const std::vector<float>& points) {
        return Centres(Eigen::Map<const Centres>(points.data(), std::ssize(points) / dimensions, dimensions));
    };
    PinnedCentres all(summary.finest(), asRows(values), std::ssize(pins));
    all.moveTwinsOfPins();
    const Centres closestPixels = asRows(features.describe(photo, closest));
    do {
        all.settle();
    } while (all.releaseIdlePins(closestPixels));
    return {flat(all.centres()).begin(), flat(all.centres()).end()};
}

std::vector<std::optional<Color>> pinsAmong(std::span<const float> centres, std::span<const Color> pins,
                                            const PixelFeatures& features)
{
    const std::size_t dimensions = features.dimensions();
    std::vector<std::optional<Color>> pinOfCentre(centres.size() / dimensions);
    for (const Color pin : pins) {
        for (std::size_t j = 0; j < pinOfCentre.size(); ++j) {
            if (features.hasColor(centres.subspan(j * dimensions, dimensions), pin)) {
                pinOfCentre[j] = pin;
            }
        }
    }
    return pinOfCentre;
}

std::vector<bool> arePinned(const std::vector<std::optional<Color>>& pinOfCentre)
{
    std::vector<bool> pinned(pinOfCentre.size());
    for (std::size_t j = 0; j < pinned.size(); ++j) {
        pinned[j] = pinOfCentre[j].has_value();
    }
    return pinned;
}

} // namespace swarmseg
