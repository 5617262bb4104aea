#pragma once

#include "core/engine/base/key.h"
#include "core/engine/features/feature_space.h"

#include <optional>
#include <span>
#include <string>
#include <vector>

namespace swarmseg {

struct Summary;

/// From "#rrggbb" or "rrggbb". Throws `InvalidSetting`.
Color parsePin(const std::string& hex);
/// Throws `InvalidSetting` if there are pins, but a colour of the photo does not tell its values.
void requirePinnable(std::span<const Color> pins, const Photo& photo);
/// Throws it unless they are of colour.
void requirePinnable(const FeatureSpace& features);

Key keyOfPin(Color pin);

/// Adds a centre at each pinned colour, and lets the other centres make room for them. The centre of a pin
/// that would win no pixel goes where it is of use, so that no cluster is lost.
std::vector<float> withPins(std::span<const float> centres, std::span<const Color> pins, const Photo& photo,
                            const PixelFeatures& features, const Summary& summary);

/// For each centre, the pin that it stands for.
std::vector<std::optional<Color>> pinsAmong(std::span<const float> centres, std::span<const Color> pins,
                                            const PixelFeatures& features);
std::vector<bool> arePinned(const std::vector<std::optional<Color>>& pinOfCentre);

} // namespace swarmseg
