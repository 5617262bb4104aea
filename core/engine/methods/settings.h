#pragma once

#include "core/engine/base/errors.h"
#include "core/engine/cleanup/cleanup.h"
#include "core/engine/methods/regions.h"
#include "core/engine/methods/selecting.h"
#include "core/engine/methods/taught.h"

#include <string>
#include <type_traits>
#include <variant>

namespace swarmseg {

/// The ways to give each pixel a label. Each has a `name` for files, a `title()` and a `run()`.
using Method = std::variant<Clusters, FixedCentres, Regions, FixedRegions, Selecting, Taught, Teaching>;

/// The group of settings of that type which a method is or holds; null if there is none.
template <typename Group, typename Holder>
Group* groupIn(Holder& holder)
{
    using Wanted = std::remove_const_t<Group>;
    if constexpr (std::is_same_v<std::remove_const_t<Holder>, Wanted>) {
        return &holder;
    } else if constexpr (requires {
                             holder.base;
                             holder.options;
                         }) {
        auto* inBase = groupIn<Group>(holder.base);
        return inBase != nullptr ? inBase : groupIn<Group>(holder.options);
    } else {
        return nullptr;
    }
}

/// All that decides a run, besides its input.
struct Settings {
    Method method = Clusters();
    Cleanup cleanup = {};

    bool operator==(const Settings&) const = default;

    std::string title() const
    {
        return std::visit([](const auto& each) { return each.title(); }, method);
    }

    /// Asks for what a step needs, whichever method has it: `find<Clusters>()` gives the settings of the
    /// search, or null if nothing is searched for.
    template <typename Group, typename Self>
    auto* find(this Self&& self)
    {
        using Found = std::conditional_t<std::is_const_v<std::remove_reference_t<Self>>, const Group, Group>;
        auto* own = groupIn<Found>(self.cleanup);
        return own != nullptr ? own
                              : std::visit([](auto& each) { return groupIn<Found>(each); }, self.method);
    }

    bool hasCentres() const { return find<Clusters>() != nullptr || find<FixedCentres>() != nullptr; }
    bool selectsObjects() const { return find<Selecting>() != nullptr; }
    bool isTaught() const { return find<Taught>() != nullptr; }
    /// Whether it means the same on every photo, as fixed centres and a model do.
    bool carriesOver() const { return find<FixedCentres>() != nullptr || isTaught(); }
    /// Whether it is a recipe's or a palette's, and so learns nothing from a photo.
    bool isFixed() const { return carriesOver() && find<Teaching>() == nullptr; }
    /// The search that finds the centres or, if they are fixed, once found them. Without centres, the default
    /// one.
    const Clusters& searchOrOrigin() const
    {
        static const Clusters usual;
        if (const auto* fixed = find<FixedCentres>()) {
            return fixed->origin;
        }
        const auto* search = find<Clusters>();
        return search != nullptr ? *search : usual;
    }

    /// Gives that colour a cluster or a centre of its own. Throws `InvalidSetting` if there is no room.
    void pin(Color color)
    {
        if (!hasCentres()) {
            throw InvalidSetting(
                "Colours are pinned among clusters, and a selection or a taught model has none.");
        }
        auto* fixed = find<FixedCentres>();
        fixed != nullptr ? fixed->pin(color) : find<Clusters>()->pin(color);
    }
    void unpinAll()
    {
        if (auto* fixed = find<FixedCentres>()) {
            fixed->unpinAll();
        } else if (auto* search = find<Clusters>()) {
            search->pins.clear();
        }
    }
};

} // namespace swarmseg
