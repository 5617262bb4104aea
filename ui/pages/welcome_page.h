#pragma once

#include "ui/document/jobs.h"
#include "ui/pages/examples.h"

#include <QHideEvent>
#include <QResizeEvent>
#include <QScrollArea>
#include <QShowEvent>
#include <QWidget>

class QAction;
class QGridLayout;
class QVBoxLayout;

namespace swarmseg {

/// What the empty window shows: how to get a photo in, what can be done with one, and the recent files.
class WelcomePage : public QScrollArea {
    Q_OBJECT

public:
    WelcomePage(QAction* openFile, QAction* openFolder, QWidget* parent = nullptr);

    bool busy() const { return thumbnails_.busy(); }

Q_SIGNALS:
    void exampleChosen(const swarmseg::Example& example);
    void fileChosen(const QString& file);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeCard(const Example& example);
    void addRecentFiles(QVBoxLayout& layout);

    QGridLayout* grid_;
    std::vector<QWidget*> cards_;
    Jobs thumbnails_;
};

} // namespace swarmseg
