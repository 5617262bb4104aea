#include "core/workflows/watching/film_painter.h"

#include "core/engine/base/numbers.h"
#include "core/formats/images/drawing.h"

#include <QPainter>
#include <ranges>

namespace swarmseg {
namespace {

constexpr int filmPadding = 6;
constexpr int stampSide = 16;
constexpr double cloudAspect = 1.5;
/// Of the way from one frame to the next.
constexpr double trailLength = 0.4;
constexpr QColor abandonedRed(214, 58, 58);

QColor withOpacity(Color color, int alpha)
{
    return {color[0], color[1], color[2], alpha};
}

/// Faint enough for the agents to stand out, but never so that white or black is lost on the panel.
QColor paled(Color color, const QColor& panel)
{
    const auto mixed = [](int own, int behind) { return (4 * own + 2 * 128 + 4 * behind) / 10; };
    return {mixed(color[0], panel.red()), mixed(color[1], panel.green()), mixed(color[2], panel.blue())};
}

double pictureAspectOf(const Film& film)
{
    return film.bests.empty()
               ? 1
               : std::clamp(1.0 * film.bests.front().picture.width() / film.bests.front().picture.height(),
                            0.3, 3.0);
}

void stamp(QPainter& painter, const QImage& image, QPointF centre)
{
    painter.drawImage(centre - QPointF(stampSide, stampSide) / 2, image);
}

/// Where each centre is after that share of its way.
QPolygonF between(const QPolygonF& from, const QPolygonF& to, double share)
{
    QPolygonF places = from;
    for (auto [place, goal] : std::views::zip(places, to)) {
        place += share * (goal - place);
    }
    return places;
}

void addLines(QList<QLineF>& lines, const QPolygonF& from, const QPolygonF& to)
{
    for (const auto& [start, end] : std::views::zip(from, to)) {
        lines.append({start, end});
    }
}

} // namespace

QPen curvePenOf(const Film& film)
{
    return curvePen(withOpacity(film.color, 255), film.style);
}

FilmPainter::FilmPainter(const Film& film, QRect area, const ScreeningStyle& style)
    : film_(film), style_(style), area_(area)
{
    const int line = QFontMetrics(style.font).height();
    const QRect inner = area.adjusted(filmPadding, filmPadding / 2, -filmPadding, -filmPadding / 2);
    titleLine_ = {inner.topLeft(), QSize(inner.width(), line + 2)};
    keyLine_ = {inner.left(), inner.bottom() - line, inner.width(), line};
    const QRect body = inner.adjusted(0, titleLine_.height(), 0, -line - 2);
    const double aspect = pictureAspectOf(film);
    const int pictureWidth =
        qRound(std::min(body.height() * aspect, body.width() * aspect / (aspect + cloudAspect)));
    pictureArea_ = body.adjusted(body.width() - pictureWidth, 0, 0, 0);
    cloudArea_ = body.adjusted(0, 0, -pictureWidth - filmPadding, 0);
    const QRectF filled = QRectF(cloudArea_).adjusted(filmPadding, filmPadding, -filmPadding, -filmPadding);
    toCloud_.translate(filled.left(), filled.top()).scale(filled.width(), filled.height());

    const auto stampOf = [&](const QPen& pen, const QBrush& brush, const auto& draw) {
        QImage image = newLayer({stampSide, stampSide});
        QPainter painter(&image);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.translate(stampSide / 2.0, stampSide / 2.0);
        painter.setPen(pen);
        painter.setBrush(brush);
        draw(painter);
        return image;
    };
    const double radius = std::clamp(cloudArea_.height() / 75.0, 2.2, 4.0);
    agentStamp_ = stampOf({style.panel, 0.8}, withOpacity(film.color, 255),
                          [&](QPainter& painter) { painter.drawEllipse({0.0, 0.0}, radius, radius); });
    bestStamp_ = stampOf({style.panel, 1}, style.text, [&](QPainter& painter) {
        painter.rotate(45);
        painter.drawRect(QRectF(-radius - 1, -radius - 1, 2 * radius + 2, 2 * radius + 2));
    });
    signStamps_[Highlight::Kind::Abandoned] =
        stampOf({abandonedRed, 1.5}, Qt::NoBrush, [&](QPainter& painter) {
            painter.drawLines(QList<QLineF>{{-3.5, -3.5, 3.5, 3.5}, {-3.5, 3.5, 3.5, -3.5}});
        });
    signStamps_[Highlight::Kind::Leader] = stampOf({style.text, 1.2}, Qt::NoBrush, [&](QPainter& painter) {
        painter.drawEllipse({0.0, 0.0}, radius + 3, radius + 3);
    });
    signStamps_[Highlight::Kind::Pull] = stampOf({style.faintText(), 1}, Qt::NoBrush,
                                                 [&](QPainter& painter) { painter.drawLine(-6, 0, 6, 0); });
}

double FilmPainter::aspectOf(const Film& film)
{
    return cloudAspect + pictureAspectOf(film);
}

QImage FilmPainter::newLayer(QSize size) const
{
    QImage layer(size.expandedTo({1, 1}) * style_.pixelRatio, QImage::Format_ARGB32_Premultiplied);
    layer.setDevicePixelRatio(style_.pixelRatio);
    layer.fill(Qt::transparent);
    return layer;
}

void FilmPainter::paintStill(QPainter& painter) const
{
    painter.fillRect(area_, style_.panel);
    const double dot = std::clamp(cloudArea_.height() / (film_.cloud.size() > 1000 ? 90.0 : 50.0), 2.0, 5.0);
    for (const auto& [place, color] : std::views::zip(film_.cloud, film_.cloudColors)) {
        const QRectF square(toCloud_.map(place) - QPointF(dot, dot) / 2, QSizeF(dot, dot));
        painter.fillRect(square & cloudArea_, paled(color, style_.panel));
    }
    constexpr int sampleWidth = 22;
    painter.setPen(curvePenOf(film_));
    painter.drawLine(titleLine_.left(), titleLine_.center().y(), titleLine_.left() + sampleWidth,
                     titleLine_.center().y());
    painter.save();
    QFont bold = style_.font;
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(style_.text);
    const QRect room = titleLine_.adjusted(sampleWidth + filmPadding, 0,
                                           -painter.fontMetrics().horizontalAdvance("MSE ≈ 0000.00"), 0);
    painter.drawText(
        room, Qt::AlignVCenter,
        painter.fontMetrics().elidedText(QString::fromStdString(film_.title), Qt::ElideRight, room.width()));
    painter.restore();
    paintKey(painter);
}

void FilmPainter::paintKey(QPainter& painter) const
{
    std::vector<std::pair<QImage, std::string>> entries{{agentStamp_, "agents"}};
    for (const auto& [kind, meaning] : film_.meanings) {
        entries.emplace_back(signStamps_.at(kind), meaning);
    }
    if (!film_.frames.empty() && !film_.frames.back().scents.empty()) {
        QImage swatch = newLayer({stampSide, stampSide});
        QPainter(&swatch).fillRect(4, 4, 8, 8, withOpacity(distinctColor(1), 150));
        entries.emplace_back(swatch, "pheromone");
    }
    painter.setPen(style_.faintText());
    QRect rest = keyLine_;
    for (const auto& [symbol, meaning] : entries) {
        if (rest.width() > 2 * stampSide) {
            stamp(painter, symbol, {rest.left() + stampSide / 2.0, QRectF(rest).center().y()});
            rest.setLeft(rest.left() + stampSide);
            const QString text = painter.fontMetrics().elidedText(QString::fromStdString(meaning),
                                                                  Qt::ElideRight, rest.width());
            painter.drawText(rest, Qt::AlignVCenter, text);
            rest.setLeft(rest.left() + painter.fontMetrics().horizontalAdvance(text) + filmPadding);
        }
    }
}

void FilmPainter::paintAt(QPainter& painter, double evaluations)
{
    if (!film_.frames.empty()) {
        const auto& frames = film_.frames;
        const std::size_t next = std::min<std::size_t>(
            std::ranges::lower_bound(frames, evaluations, {}, &Film::Frame::evaluations) - frames.begin(),
            frames.size() - 1);
        const double since = next > 0 ? frames[next - 1].evaluations : 0;
        const double share = (evaluations - since) / (frames[next].evaluations - since);
        painter.setClipRect(cloudArea_);
        paintScents(painter, frames[next]);
        if (share <= 1) {
            paintSigns(painter, frames[next]);
        }
        paintAgents(painter, next, share);
        painter.setClipping(false);
    }
    paintBest(painter, evaluations);
}

void FilmPainter::paintScents(QPainter& painter, const Film::Frame& frame)
{
    if (frame.scents.empty()) {
        return;
    }
    if (shownScents_.first != &frame) {
        shownScents_ = {&frame, newLayer(cloudArea_.size())};
        QPainter layer(&shownScents_.second);
        const int side = std::clamp(cloudArea_.height() / 40, 3, 8);
        for (const auto& [place, scent] : std::views::zip(film_.scented, frame.scents)) {
            const QPoint corner =
                toCloud_.map(place).toPoint() - cloudArea_.topLeft() - QPoint(side, side) / 2;
            layer.fillRect(
                QRect(corner, QSize(side, side)),
                withOpacity(distinctColor(scent.cluster + 1), qBound(0, qRound(110 * scent.strength), 255)));
        }
    }
    painter.drawImage(cloudArea_.topLeft(), shownScents_.second);
}

void FilmPainter::paintSigns(QPainter& painter, const Film::Frame& frame) const
{
    QList<QLineF> pulls;
    for (const auto& [kind, places, targets] : frame.signs) {
        if (kind == Highlight::Kind::Pull) {
            addLines(pulls, toCloud_.map(places), toCloud_.map(targets));
            continue;
        }
        for (const QPointF place : places) {
            stamp(painter, signStamps_.at(kind), toCloud_.map(place));
        }
    }
    QColor faint = style_.text;
    faint.setAlpha(70);
    painter.setPen(QPen(faint, 0));
    painter.drawLines(pulls);
}

void FilmPainter::paintAgents(QPainter& painter, std::size_t next, double share) const
{
    const auto& frames = film_.frames;
    const std::size_t last = next > 0 ? next - 1 : 0;
    QList<QLineF> trails;
    QPolygonF places;
    // Agents that are given up stay to the end of the way, and then the new ones appear.
    for (const auto& [id, centres] : frames[share < 1 ? last : next].agents) {
        const auto at = [&](std::size_t frame, const QPolygonF& otherwise) {
            const auto found = frames[frame].agents.find(id);
            return found != frames[frame].agents.end() ? toCloud_.map(found->second) : otherwise;
        };
        const QPolygonF start = at(last, toCloud_.map(centres));
        const QPolygonF goal = at(next, start);
        const QPolygonF now = share < 1 ? between(start, goal, share) : goal;
        addLines(trails, between(start, goal, std::clamp(share - trailLength, 0.0, 1.0)), now);
        if (share < trailLength && last > 0) {
            addLines(trails, between(start, at(last - 1, start), trailLength - share), start);
        }
        places += now;
    }
    painter.setPen(QPen(withOpacity(film_.color, 110), 0));
    painter.drawLines(trails);
    for (const QPointF place : std::as_const(places)) {
        stamp(painter, agentStamp_, place);
    }
}

void FilmPainter::paintBest(QPainter& painter, double evaluations)
{
    if (film_.bests.empty()) {
        return;
    }
    const auto later = std::ranges::upper_bound(film_.bests, evaluations, {}, &Film::Best::evaluations);
    const Film::Best& best = later == film_.bests.begin() ? *later : later[-1];
    for (const QPointF centre : best.centres) {
        if (const QPointF place = toCloud_.map(centre); cloudArea_.contains(place.toPoint())) {
            stamp(painter, bestStamp_, place);
        }
    }
    if (shownPicture_.first != best.picture.cacheKey()) {
        shownPicture_ = {best.picture.cacheKey(),
                         best.picture.scaled(pictureArea_.size() * style_.pixelRatio, Qt::KeepAspectRatio,
                                             Qt::SmoothTransformation)};
        shownPicture_.second.setDevicePixelRatio(style_.pixelRatio);
    }
    const QSizeF free = pictureArea_.size() - shownPicture_.second.deviceIndependentSize();
    painter.drawImage(pictureArea_.topLeft() + QPoint(qRound(free.width() / 2), qRound(free.height() / 2)),
                      shownPicture_.second);
    painter.setPen(style_.text);
    painter.drawText(titleLine_, Qt::AlignVCenter | Qt::AlignRight,
                     QString::fromStdString(film_.costName + " " + rounded(best.cost)));
}

} // namespace swarmseg
