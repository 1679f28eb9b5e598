#pragma once

#include "engine/cohort/demo.h"
#include "ui/shell/main_window.h"
#include "ui/widgets/plot.h"

#include <QAbstractItemView>
#include <functional>
#include <stdexcept>

class QMenu;

namespace cohortex::test {

/// A shown main window, and a user's actions on it. Each action first waits until its control is ready: see usable().
/// Whatever a user could not do throws, which fails the test.
class Journey {
public:
    explicit Journey(const QSize& size = {1366, 768});

    MainWindow window;
    Workspace& workspace = window.workspace();

    /// By object name; if several have it, one that is visible.
    template <typename Type = QWidget>
    Type& find(const QString& name) {
        const auto found = window.findChildren<Type*>(name);
        if (found.isEmpty()) {
            throw std::runtime_error("The window has no " + name.toStdString());
        }
        const auto visible = std::ranges::find_if(found, [](const QObject* object) {
            return object->isWidgetType() && static_cast<const QWidget*>(object)->isVisible();
        });
        return *(visible == found.end() ? found.front() : *visible);
    }

    bool shows(const QString& name) { return find(name).isVisible(); }

    /// Of a label, a banner, a button or a combo box.
    QString text(const QString& name);

    /// The texts in one row of a table or a list.
    QStringList row(const QString& view, int line);
    const Figure& figure(const QString& name) { return find<Plot>(name).figure(); }

    void goTo(const QString& page);
    void click(const QString& name);
    /// Opens a button's menu, which stays open until the caller closes it.
    QMenu& openMenu(const QString& button);

    /// Right-clicks a widget. Returns what its menu offers, and closes that.
    QStringList contextMenu(QWidget& widget);

    void clickTab(const QString& tabs, const QString& title);
    void clickItem(const QString& view, int row, int column = 0);

    /// Clicks the tick box at the left of an item.
    void tickItem(const QString& view, int row, int column = 0);

    /// For a heat map, x is the column and y the row.
    void clickPlot(const QString& name, double x, double y);

    /// Picks from a combo box's list.
    void choose(const QString& name, const QString& item);

    /// Replaces the text of a line edit or a number box, and presses Enter.
    void type(const QString& name, const QString& text);

    /// Answers the file dialog that is open.
    void chooseFile(const QString& path);

    /// Opens a small simulated cohort, with settings under which training takes a moment.
    void openSmallCohort(const DemoOptions& options = {.subjects = 40, .regions = 16});

    /// Waits until all background work has ended and its results are shown.
    void settle();

private:
    bool idle();
    void waitUntil(const std::function<bool()>& ready, const QString& problem);

    /// The control, once it is shown and enabled. Background work ends first, unless the status bar offers to cancel
    /// it: a journey may act during that.
    QWidget& usable(const QString& name);
};

}  // namespace cohortex::test
