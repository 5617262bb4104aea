#pragma once

#include "core/engine/optimizers/recording.h"
#include "core/formats/tables/csv_writer.h"
#include "core/workflows/comparison/comparison.h"

#include <QImage>
#include <QPolygonF>

namespace swarmseg {

/// One search, laid flat for people to watch. Every place lies in or near the unit square.
struct Film {
    struct Frame {
        struct Sign {
            Highlight::Kind kind;
            QPolygonF places;
            QPolygonF targets;
        };

        double evaluations;
        std::map<int, QPolygonF> agents; ///< Their centres, by their ids.
        std::optional<double>
            diversity;             ///< In percent of the data's root mean square distance from its mean.
        std::vector<Sign> signs;   ///< One for each highlight.
        std::vector<Scent> scents; ///< Empty, or one for each of `scented`.
    };

    /// The best solution from some evaluation on.
    struct Best {
        double evaluations;
        double cost;
        QPolygonF centres;
        QImage picture; ///< Of a long search, several share one.
    };

    std::string title;
    Color color;
    std::string costName;
    int style = 0;        ///< Tells its curve from others without colour.
    QPolygonF cloud = {}; ///< A sample of the data.
    std::vector<Color> cloudColors = {};
    QPolygonF scented = {};
    std::map<Highlight::Kind, std::string> meanings = {};
    std::vector<Frame> frames = {};
    std::vector<Best> bests = {};
    double evaluations = 0; ///< In all.
};

/// Several searches, which are in step by their evaluations.
struct Screening {
    std::vector<Film> films;
    std::string conditions = {}; ///< See `conditionsOf`.

    /// The evaluations of the longest.
    double length() const;
    /// The next frame after some evaluation, or with a `direction` below 0 the last before it, of the search
    /// whose frames lie furthest apart there. For a swarm that is a generation.
    double step(double evaluations, int direction) const;
};

/// Whether some run has a search to watch.
bool hasSearches(const Comparison& comparison);

/// A search repeats exactly, so those of the finished runs are made again, this time with a recording.
/// `onProgress` is given a share from 0 to 1.
Screening screeningOf(const Comparison& comparison, const std::stop_token& cancel = {},
                      const std::function<void(double)>& onProgress = {});

/// A row for each frame of each search that has several agents.
CsvWriter diversityCsv(const Screening& screening);

} // namespace swarmseg
