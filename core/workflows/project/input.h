#pragma once

#include "core/engine/methods/run.h"
#include "core/workflows/project/subject.h"

#include <memory>
#include <span>
#include <stop_token>
#include <string>

namespace swarmseg {

class PhotoInput;
class TableInput;

/// The subject of a project, read and ready for runs. Immutable, and safe to use from several threads.
class Input {
public:
    explicit Input(Subject subject) : subject_(std::move(subject)) {}
    virtual ~Input() = default;

    const Subject& subject() const { return subject_; }
    /// Empty for a pasted picture.
    Path file() const { return fileOf(subject_); }
    /// Each is null for the other kind.
    virtual const PhotoInput* asPhoto() const { return nullptr; }
    virtual const TableInput* asTable() const { return nullptr; }
    bool isPhoto() const { return asPhoto() != nullptr; }
    /// What the user should know about how it was read; mostly empty.
    virtual std::string notice() const = 0;

    /// What such a search measures in, with nothing left open.
    virtual FeatureSpace featuresFor(const Clusters& search) const { return search.features; }

    /// What a search with those settings works on. It must not outlive this.
    virtual std::shared_ptr<const PointSource> pointsFor(const Clusters& search) const = 0;
    /// Whether a search on `other` holds for this too.
    virtual bool sharesSearchesWith(const Input& other) const { return &other == this; }
    virtual Run segment(const Settings& settings, const RunControl& control,
                        const EarlierWork& earlier) const = 0;
    Run segment(const Settings& settings) const { return segment(settings, {}, {}); }

    /// What people see of it: the photo, or a plot of the rows.
    virtual std::shared_ptr<const Photo> illustration() const = 0;
    /// The labels of a run, laid over that.
    virtual ClassMap onIllustration(const ClassMap& labels) const = 0;
    /// Likewise for the nearest of some centres, quickly and coarsely.
    virtual ClassMap preview(const FeatureSpace& space, std::span<const float> centres) const = 0;

private:
    Subject subject_;
};

/// Reads what the subject names, but takes from `earlier` what is the same there. Throws a `Failure` that
/// names the file and the cause: a `BrokenLink` if it is missing or has changed.
std::shared_ptr<const Input> openInput(const Subject& subject, const Input* earlier = nullptr,
                                       const std::stop_token& cancel = {});

} // namespace swarmseg
