#pragma once

#include "core/workflows/watching/film.h"

#include <QFont>
#include <QPen>

class QPainter;

namespace swarmseg {

/// How a screening looks. The default suits a file.
struct ScreeningStyle {
    QFont font;
    QColor backdrop = {236, 238, 241};
    QColor panel = Qt::white;
    QColor text = {29, 33, 38};
    double pixelRatio = 1;

    QColor faintText() const { return {text.red(), text.green(), text.blue(), 165}; }
};

QPen curvePenOf(const Film& film);

/// Draws one film in its panel: the agents over the cloud, beside the picture of the best so far.
class FilmPainter {
public:
    /// The film must outlive it.
    FilmPainter(const Film& film, QRect area, const ScreeningStyle& style);

    /// The width over the height that suits a panel, without its lines of text.
    static double aspectOf(const Film& film);

    void paintStill(QPainter& painter) const;
    /// All that changes, over that.
    void paintAt(QPainter& painter, double evaluations);

private:
    QImage newLayer(QSize size) const;

    void paintKey(QPainter& painter) const;
    void paintScents(QPainter& painter, const Film::Frame& frame);
    void paintSigns(QPainter& painter, const Film::Frame& frame) const;
    /// `share` is how much of the way to the frame at `next` is behind them.
    void paintAgents(QPainter& painter, std::size_t next, double share) const;
    void paintBest(QPainter& painter, double evaluations);

    const Film& film_;
    ScreeningStyle style_;
    QRect area_;
    QRect titleLine_;
    QRect keyLine_;
    QRect cloudArea_;
    QRect pictureArea_;
    QTransform toCloud_;
    // Stamping a picture is many times quicker than drawing a smooth shape.
    QImage agentStamp_;
    QImage bestStamp_;
    std::map<Highlight::Kind, QImage> signStamps_;
    std::pair<qint64, QImage> shownPicture_ = {0, {}}; ///< By the cache key of its original.
    std::pair<const Film::Frame*, QImage> shownScents_ = {nullptr, {}};
};

} // namespace swarmseg
