#pragma once

#include "core/engine/image/mask_shapes.h"
#include "core/engine/selection/mark.h"

#include <mutex>
#include <stop_token>

namespace swarmseg {

class PyramidCutter;

/// What some marks have made of a photo.
struct SelectedObjects {
    /// A mark that later ones must respect.
    struct StandingMark {
        enum class Kind {
            Seed,  ///< A click or a stroke.
            Exact, ///< These pixels and no more.
            Fence  ///< The object lies within these pixels.
        };

        Kind kind;
        bool keeps;
        Mask pixels;
    };
    struct Object {
        Mask pixels;
        std::vector<StandingMark> marks;
    };

    std::map<ClassId, Object> objects = {}; ///< No two share a pixel.
    /// A sentence for the user, if the last mark did not do what they would expect.
    std::string notice = {};

    Mask pixelsOf(ClassId id) const { return objects.contains(id) ? objects.at(id).pixels : Mask(); }
};

/// Turns marks into objects. The result depends on nothing but the photo and the marks. It remembers the
/// result of each step, so one more mark, or one fewer, costs one step at most. Safe to use from several
/// threads.
class Selector {
public:
    /// Some pixel must count.
    explicit Selector(const Photo& photo);
    Selector(const Selector&) = delete;
    Selector& operator=(const Selector&) = delete;
    ~Selector();

    /// The pixels that can be selected.
    const Mask& counted() const { return islands_.whole(); }
    Shared<SelectedObjects> after(const Marks& marks, const std::stop_token& cancel = {}) const;

private:
    Mask pixelsOf(const Mark& mark) const;
    void apply(const Mark& mark, SelectedObjects& selected, const std::stop_token& cancel) const;
    void invert(ClassId id, SelectedObjects& selected) const;
    /// What a click, a stroke or a loop takes.
    Mask take(const Mark& mark, const Mask& marked, const SelectedObjects& selected,
              const std::stop_token& cancel) const;

    Photo photo_;
    Components islands_;
    std::unique_ptr<const PyramidCutter> cutter_;
    mutable std::mutex mutex_;
    mutable std::vector<std::pair<Shared<Mark>, Shared<SelectedObjects>>> steps_;
};

} // namespace swarmseg
