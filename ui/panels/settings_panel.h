#pragma once

#include "core/engine/methods/setting_list.h"
#include "ui/document/document.h"

#include <QEvent>
#include <QScrollArea>
#include <QSize>
#include <QString>
#include <QWidget>

#include <functional>

class QFormLayout;

namespace swarmseg {

/// The project's settings: the few that the task turns on, and the rest folded away under More.
class SettingsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit SettingsPanel(Document& document, QWidget* parent = nullptr);

    /// As high as its content, so that it scrolls only when there is no room.
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return QScrollArea::minimumSizeHint().boundedTo(sizeHint()); }
    bool eventFilter(QObject* watched, QEvent* event) override;

Q_SIGNALS:
    void chooseKToggled(bool on);

private:
    using ShowProject = std::function<void(const Project&)>;

    QWidget* makeFixedCentres();
    QWidget* makeAlgorithm();
    QWidget* makeMore(QWidget* bands);
    QWidget* makeRangeOfK();
    QWidget* makeAutomaticK();
    QWidget* makeAutomaticPosition();

    QWidget* makeCleanup();
    QWidget* makeAdvanced();
    QWidget* makeSection(Setting::Section section);
    QWidget* makeRow(const Setting& setting);
    /// A row for something about the search that is no setting of its own.
    void addSearchRow(QFormLayout& form, const Parameter& parameter,
                      const std::function<double(const Clusters&)>& get,
                      const std::function<void(Clusters&, double)>& set);
    void editSearch(const QString& what, const std::function<void(Clusters&)>& change);
    /// Calls `show` now, and whenever the project changes.
    void follow(const ShowProject& show);
    /// Shows `widget` only while that holds.
    QWidget* shownWhile(const std::function<bool(const Project&)>& condition, QWidget* widget);

    Document& document_;
};

} // namespace swarmseg
